version: 1
name: Wythoff's Game
interactor: interactor.cpp
tests: data
solutions: solutions
time-limit: 1
