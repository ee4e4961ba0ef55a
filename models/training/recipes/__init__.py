"""For each network: how a rendered example becomes an input and a target, and the loss."""
