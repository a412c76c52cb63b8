"""What a viewer is shown, as typed structs. Nothing here knows of Flask or SQL."""
