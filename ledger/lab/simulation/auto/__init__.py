"""The default tactics: a creature uses what it has, by what each thing is expected to do now."""
