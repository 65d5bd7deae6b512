version: 1
name: Heavy Coin
interactor: interactor.py
tests: data
solutions: solutions
time-limit: 1
