"""The one planner of every game: `planning` takes orders, `automatic` says when they are due, `playing` plays them."""
