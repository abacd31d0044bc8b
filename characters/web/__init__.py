"""Reading requests and making replies: what the views share."""
