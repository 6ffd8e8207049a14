"""One module for each command, holding a function of the same name. The program finds them by itself.

A parameter whose type is a dataclass, such as `Inputs` or `Settings`, stands for all of that class's options.
Modules here are imported for `--help`, so they import the engine inside their functions.
"""
