"""What the views of one window share. `workspace.py` holds all the other parts."""
