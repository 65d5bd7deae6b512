# How each language is built and run. docs/internals/extending.md explains the keys and the
# {placeholders}.
# A file of the same form at ~/.config/spar/languages.yaml overrides and extends this one.
version: 1

cpp:
  title: C++
  extensions: .cpp .cc .cxx .c++ .C
  headers: .h .hpp .hh .hxx .inc .ipp .tcc
  aliases: c++ cppgmp cpp.* cpp[0-9]* c++[0-9]*
  compiler: g++ clang++
  install: apt install g++
  imports: preprocessor
  main_rule: function
  standard: gnu++20
  standards: gnu++ c++
  flags: -std={standard} -O2 -DONLINE_JUDGE -pipe
  takes_flags: ["*"]
  define: -D{}
  # Those that point at a bug, and not at the way that contest code is usually written.
  warning_flags: >-
    -Wall -Wno-sign-compare -Wno-unused -Wunused-value -Wno-unused-result -Wno-char-subscripts
    -Wno-misleading-indentation -Wno-unknown-pragmas -Wno-comment
  sanitize_flags: >-
    -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
    -D_GLIBCXX_ASSERTIONS
  debug_flags: -O0 -g
  optional_flags: -static -fuse-ld=gold
  compile: >-
    {compiler} -x c++ {sources} -x none {hooks} {flags} {includes} -idirafter {folder}
    -fmacro-prefix-map={src}/= -fdebug-prefix-map={src}={origin} -pthread -o {exe}
  hooks: "{compiler} -x c++ -c {main} -O2 -w {flags} -o {exe}"
  precompile: "{compiler} -x c++-header -c {main} {flags} -pthread"
  precompiled_headers: bits/stdc++.h bits/extc++.h testlib.h spar.hpp
  run: "{exe}"
  runtime: native
  sanitize_environment: >-
    ASAN_OPTIONS=detect_leaks=0:handle_abort=1:print_legend=0:allocator_may_return_null=0
    UBSAN_OPTIONS=print_stacktrace=1
  flush_help: end each line with `std::endl`, or call `std::cout.flush()` or `fflush(stdout)`
  memory_marks: [std::bad_alloc, "AddressSanitizer: out-of-memory"]
  stack_marks: ["AddressSanitizer: stack-overflow"]
  exception_marks: [terminate called]

c:
  like: cpp
  title: C
  extensions: .c
  headers: .h .inc
  aliases: cgmp c.* c[0-9]*
  compiler: gcc clang
  install: apt install gcc
  standard: gnu17
  standards: gnu c
  compile: >-
    {compiler} -x c {sources} -x none {hooks} {flags} {includes} -idirafter {folder}
    -fmacro-prefix-map={src}/= -fdebug-prefix-map={src}={origin} -pthread -lm -o {exe}
  hooks: "{compiler} -x c -c {main} -O2 -w {flags} -o {exe}"
  precompiled_headers: []
  flush_help: call `fflush(stdout)` after each line
  exception_marks: []

python:
  title: Python
  icpc_code: python3
  extensions: .py .py3
  headers: .py
  aliases: python3 python3numpy python.3* py py3 cpython
  interpreter: python3
  shebangs: python python3*
  install: apt install python3
  entry_points: __main__.py main.py
  imports: import
  import_paths: "{}.py {}/"
  module_variable: PYTHONPATH
  missing_module_marks: ["No module named "]
  main_rule: statements
  # Running bytecode saves a parse in every game, and lets tracebacks carry the user's file name
  # in place of the cached copy's.
  compile:
    - "{interpreter}"
    - -I
    - -S
    - -c
    - |
      import os, py_compile, sys
      root, origin, main, own, *sources = sys.argv[1:]
      def build(path, target=None):
          name = os.path.normpath(os.path.join(origin, os.path.relpath(path, root)))
          py_compile.compile(path, target, name, doraise=True)
      try:
          build(main, main + ".pyc")
          if own != main:
              build(own)
      except py_compile.PyCompileError as error:
          sys.exit(error.msg.rstrip())
      for path in set(sources) - set([main, own]):
          try:
              build(path)
          except py_compile.PyCompileError:
              pass  # it may never be imported
    - "{src}"
    - "{origin}"
    - "{main}"
    - "{own}"
    - "{sources}"
  run: "{interpreter} -B {main}.pyc"
  runtime: python
  environment: PYTHONUTF8=1
  flush_help: use `print(..., flush=True)`, or call `sys.stdout.flush()` after each line
  memory_marks: [MemoryError]
  exception_marks: ["Traceback (most recent call last)"]

pypy:
  like: python
  title: PyPy
  extensions: .pypy
  aliases: pypy3 python.pypy3*
  interpreter: pypy3
  shebangs: pypy pypy3*
  install: apt install pypy3

python2:
  title: Python 2
  extensions: .py2
  headers: .py
  aliases: python.2 python.pypy2* py2 pypy2
  interpreter: python2 python2.7
  shebangs: python2* pypy2*
  install: pyenv install 2.7
  entry_points: __main__.py main.py
  imports: import
  import_paths: "{}.py {}/"
  module_variable: PYTHONPATH
  missing_module_marks: ["No module named "]
  main_rule: statements
  run: "{interpreter} -B {main}"
  flush_help: call `sys.stdout.flush()` after each line
  memory_marks: [MemoryError]
  exception_marks: ["Traceback (most recent call last)"]

java:
  title: Java
  extensions: .java
  aliases: java[0-9.]* javaalgs4
  compiler: javac
  interpreter: java
  install: apt install default-jdk-headless
  entry_points: Main.java
  file_names: public_class
  main_rule: function
  # Inline concatenation spares each run the bootstrap of invokedynamic.
  flags: -encoding UTF-8 -XDstringConcat=inline -proc:none
  takes_flags: [-g, "-g:*", "-Xlint*", "--release *", "-source *", "-target *"]
  debug_flags: -g
  compile: >-
    {compiler} -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
    {flags} -d {out} {sources}
  # The old generation gets most of the heap, so that one large array fits. The JVM's own
  # messages would go to stdout, where the judge would read them.
  run: >-
    {interpreter} -Xmx{heap_mib}m -Xss{stack_kib}k -XX:+UseSerialGC -XX:NewRatio=7
    -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr -Xlog:disable -Xlog:all=warning:stderr
    -XX:+SuppressFatalErrorMessage -Xshare:auto -XX:-UsePerfData -XX:+DisableAttachMechanism
    -DONLINE_JUDGE=true -Dfile.encoding=UTF-8 -Duser.language=en -Duser.country=US
    -cp {class_path} {main_class}
  flush_help: call `flush()` on your PrintWriter or BufferedWriter after each line
  memory_marks: [java.lang.OutOfMemoryError]
  stack_marks: [java.lang.StackOverflowError]
  exception_marks: [Exception in thread]
  # The kernel keeps the first 15 characters of a thread's name.
  service_threads:
    [VM Thread, VM Periodic Tas, Reference Handl, Finalizer, Signal Dispatch, Service Thread,
     Monitor Deflati, C1 CompilerThre, C2 CompilerThre, Sweeper thread, Notification Th,
     Common-Cleaner, Attach Listener, GC Thread, "G1 "]

kotlin:
  like: java
  title: Kotlin
  extensions: .kt
  aliases: kotlin[0-9.]* kt
  compiler: kotlinc
  version_flag: -version
  install: apt install kotlin
  entry_points: Main.kt main.kt
  file_names: plain
  flags: -nowarn
  takes_flags: ["-language-version *", "-jvm-target *", "-opt-in=*"]
  debug_flags: []
  compile: >-
    {compiler} -J-Xmx1g -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
    -J-XX:-PrintWarnings {flags} -d {out} {sources}
  libraries: "{compiler_root}/lib/kotlin-stdlib.jar"

rust:
  title: Rust
  extensions: .rs
  aliases: rust[0-9.]* rs
  compiler: rustc
  install: apt install rustc
  entry_points: main.rs src/main.rs
  imports: mod include path
  import_paths: "{} {}.rs {}/"
  main_rule: function
  standard: "2021"
  standards: "20"
  flags: --edition={standard} -O --cfg ONLINE_JUDGE
  takes_flags:
    [-g, -O, "-C?*", "-[CADFW] *", "--codegen[ =]*", "--cfg[ =]*", "--edition[ =]*",
     "--allow[ =]*", "--deny[ =]*", "--warn[ =]*"]
  define: --cfg={}
  warning_flags: -A unused -A nonstandard-style
  sanitize_flags: -C overflow-checks=on -C debug-assertions=on
  debug_flags: -g -C opt-level=0
  compile: >-
    {compiler} {flags} --crate-name=main --remap-path-prefix={src}={origin} {main} -o {exe}
  run: "{exe}"
  flush_help: call `out.flush().unwrap()` on your BufWriter after each line
  memory_marks: [memory allocation of]
  stack_marks: [has overflowed its stack]
  exception_marks: [panicked at]

go:
  title: Go
  extensions: .go
  aliases: go[0-9.]* golang
  compiler: go
  version_flag: version
  install: apt install golang-go
  entry_points: main.go
  file_names: plain
  main_rule: function
  flags: -tags=ONLINE_JUDGE
  takes_flags: ["-tags[ =]*", "-gcflags[ =]*", "-ldflags[ =]*"]
  debug_flags: [-gcflags=-N -l]
  compile: "{compiler} build -gcflags=-trimpath={src} {flags} -o {exe} {sources}"
  compile_environment: GOCACHE={shared} GOPATH={out}/go GO111MODULE=off GOTOOLCHAIN=local CGO_ENABLED=0
  run: "{exe}"
  flush_help: call `writer.Flush()` on your bufio.Writer after each line
  memory_marks: [out of memory]
  stack_marks: [goroutine stack exceeds]
  exception_marks: ["panic: ", "fatal error: "]

javascript:
  title: JavaScript
  extensions: .js .mjs .cjs
  aliases: js node nodejs javascript.* node.js
  interpreter: node nodejs
  shebangs: node nodejs
  install: apt install nodejs
  entry_points: main.js index.js
  file_names: own_extension
  imports: require import from
  import_paths: "{} {}.js {}/"
  module_variable: NODE_PATH
  missing_module_marks: ["Cannot find module "]
  compile: "{interpreter} --check {main}"
  run: "{interpreter} --max-old-space-size={heap_mib} --stack-size={stack_kib} {main}"
  flush_help: write each line with `console.log` or `fs.writeSync(1, line + "\n")`
  memory_marks: [JavaScript heap out of memory, Array buffer allocation failed]
  stack_marks: [Maximum call stack size exceeded]
  exception_marks: ["\n    at "]

pascal:
  title: Pascal
  extensions: .pas .pp .dpr .lpr
  headers: .inc
  aliases: pas pas.* fpc delphi
  compiler: fpc
  version_flag: -iV
  install: apt install fp-compiler
  entry_points: main.pas
  file_names: plain
  imports: uses Uses USES $i $I
  import_end: ";"
  import_paths: "{} {}.pas {}.pp"
  main_rule: program
  flags: -O2 -Sgic -XS -dONLINE_JUDGE
  takes_flags: ["-M[a-zA-Z][a-z]*", "-C[a-zA-Z]*", "-d?*", "-u?*", "-O[-1-4]", "-S?*", -g, -gl]
  define: -d{}
  dialect: delphi
  dialect_marks: [.dpr, pas.dpr, "{$apptype"]
  dialect_flags: -Mdelphi
  sanitize_flags: -Cr -Co -gl
  debug_flags: -O- -g -gl
  compile: "{compiler} -l- -v0ew {flags} -FE{out} -o{exe} {main}"
  run: "{exe}"
  flush_help: call `flush(output)` after each line
  memory_marks: [Runtime error 203, EOutOfMemory]
  stack_marks: [Runtime error 202, EStackOverflow]
  exception_marks: ["Runtime error ", An unhandled exception occurred]
