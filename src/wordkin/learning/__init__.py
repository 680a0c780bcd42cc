"""What word classes and topics are learned from: the public senses, and their traits."""
