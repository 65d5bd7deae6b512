# Your solution goes here.
