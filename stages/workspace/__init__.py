"""What the stages read and write: params.yaml, and the folders that one hands to the next."""
