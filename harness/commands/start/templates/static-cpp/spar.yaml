version: 1
name: {{name}}
generator: gen.cpp
validator: validator.cpp
reference: brute.cpp
time-limit: 2
memory-limit: 256
solutions:
  accepted: [solution.cpp]
