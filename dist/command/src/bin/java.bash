# shellcheck shell=bash
# What the checkout's launcher and the archive's share: finding Java, and starting it.

fail() {
  echo "Error: $1" >&2
  exit 1
}

java=${JAVA_HOME:+$JAVA_HOME/bin/}java
get_jdk="Install a JDK, version 17 or later, and put it on the PATH or in JAVA_HOME."

command -v "$java" >/dev/null || fail "Tufa cannot find $java. $get_jdk"

# In an ASCII locale, Java would garble arguments and file names.
case $(locale charmap 2>/dev/null) in
  ANSI_X3.4-1968 | US-ASCII | '') export LC_ALL=C.UTF-8 ;;
esac

# Left alone, the JVM logs to standard output; later versions also warn about libraries that use
# Unsafe, and take a pipe for a console.
flags=(-Xlog:disable -XX:-UsePerfData -Dsun.misc.unsafe.memory.access=allow -Djdk.console=java.base)

# Ten times the usual counts, so that the optimizing compiler leaves code alone that runs only at the
# start. The loops of a long statement still reach it at once.
flags+=(-XX:Tier4InvocationThreshold=50000 -XX:Tier4MinInvocationThreshold=6000 -XX:Tier4CompileThreshold=150000)

# The width of the terminal on standard input.
columns() {
  local size
  size=$(stty size 2>/dev/null) || size=0
  size=${size#* }
  echo $((size > 0 ? size : 80))
}

start_java() {
  if [[ -t 1 ]]; then
    { flags+=("-Dtufa.output.columns=$(columns <&3)"); } 3>&1
  fi
  if [[ -t 2 && ${TERM:-dumb} != dumb ]]; then
    flags+=("-Dtufa.error.columns=$(columns <&2)")
  fi
  # shellcheck disable=SC2086 # JAVA_OPTS holds several words.
  exec "$java" "${flags[@]}" ${JAVA_OPTS:-} "$@"
}
