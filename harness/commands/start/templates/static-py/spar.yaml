version: 1
name: {{name}}
generator: gen.py
validator: validator.py
reference: brute.py
time-limit: 2
memory-limit: 256
solutions:
  accepted: [solution.py]
