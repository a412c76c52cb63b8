"""Tools for developers. `python run.py NAME` runs one."""
