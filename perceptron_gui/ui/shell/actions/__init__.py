"""What the menus, buttons and keys do, and how they look."""
