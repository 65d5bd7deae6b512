version: 1
name: Game with Integers
checker: ../../interactor/gamewithintegers/checker.cpp
generator: ../../interactor/gamewithintegers/generator.cpp
validator: ../../interactor/gamewithintegers/validator.cpp
reference: ../../solutions/gamewithintegers/accepted/minimax.cpp
tests: data
solutions: ../../solutions/gamewithintegers
time-limit: 1
memory-limit: 256
