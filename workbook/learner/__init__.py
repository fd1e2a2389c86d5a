"""What is stored for a learner, putting files back, and which kata is current."""
