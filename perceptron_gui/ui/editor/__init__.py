"""The editor of slides: its controller, the strip of thumbnails and the form for the text."""
