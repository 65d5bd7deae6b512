version: 1
name: Three Dice
checker: ../../interactor/threedice/checker.cpp
generator: ../../interactor/threedice/generator.cpp
validator: ../../interactor/threedice/validator.cpp
tests: data
solutions: ../../solutions/threedice
time-limit: 1
memory-limit: 1024
