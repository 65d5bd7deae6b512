version: 1
name: Integer Game
interactor: ../../interactor/integergame/interactor.cpp
validator: ../../interactor/integergame/validator.cpp
tests: data
solutions: ../../solutions/integergame
time-limit: 1
memory-limit: 256
