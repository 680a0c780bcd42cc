"""Reading texts with the dictionary: words, their morphs, and the morphs' glosses."""
