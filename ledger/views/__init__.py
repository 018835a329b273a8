"""Sentences and JSON, made from stored events. Lines are not wrapped here, since only a front knows its width."""
