"""The board, the projector and the reviews, as HTML. None of it needs npm."""
