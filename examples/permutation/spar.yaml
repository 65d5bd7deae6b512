version: 1
name: Hidden Permutation
interactor: interactor.cpp
tests: data
solutions: solutions
time-limit: 1
