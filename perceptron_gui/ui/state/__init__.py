"""What the views share: the document, the player and the jobs."""
