"""The commands. Each file has `add_options`, which declares its own options, and `run`.

Only the command in use is imported. `common.py` is no command: it holds what several share.
"""

# Those that are typed. With none of these names first, the command is `window`.
SUMMARIES = {
    "train": "Train without a window, and print the result.",
    "check": "Say whether the data is linearly separable, with the proof.",
    "export": "Write a picture, a film, a table or a lesson.",
    "exercises": "Make a folder of different homework exercises, with their key.",
    "mark": "Grade a student's weights, or a whole class's, and name the likely slip.",
    "examples": "List the built-in examples.",
}
