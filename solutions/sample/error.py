class SampleError(Exception):
    """The sample cannot run as asked. The message is a sentence for the player."""
