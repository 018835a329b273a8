"""Record, undo, overrule and replay tabletop grapples on the same dice."""
