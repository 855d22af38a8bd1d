"""The web page: its pictures, its words, and the one file that holds them."""
