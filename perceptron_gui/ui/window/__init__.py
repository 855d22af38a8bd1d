"""The main window and its fixed parts: menus, bars and the side column. See `main_window.py`."""
