"""What texts are made of: lines, sentences, pairs of them, and segmented words."""
