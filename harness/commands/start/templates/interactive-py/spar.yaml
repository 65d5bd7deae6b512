version: 1
name: {{name}}
interactor: interactor.py
time-limit: 2
memory-limit: 256
solutions:
  accepted: [solution.py]
