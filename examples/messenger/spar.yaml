version: 1
name: Noisy Messenger
interactor: interactor.py
tests: data
solutions: solutions
time-limit: 1
