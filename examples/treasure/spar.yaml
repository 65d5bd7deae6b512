version: 1
name: Treasure in a Tree
interactor: interactor.cpp
tests: data
solutions: solutions
time-limit: 1
