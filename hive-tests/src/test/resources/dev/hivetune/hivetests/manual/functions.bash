# Bash's side of Shell.java. Requests leave on descriptor 3, and exit codes come back on 4.
exec 3>&1 4<&0
set -o pipefail
last_code=0

run_command() {
  (exit "$last_code")
  source "$exchange/command" </dev/null >"$exchange/output" 2>&1
  last_code=$?
  echo "done $last_code"
}

call_java() {
  local call code
  call=$(mktemp -d "$exchange/call.XXXXXX")
  printf '%s\0' "$PWD" "${@:2}" >"$call/words"
  # In a pipeline, this also waits for the call before it to end.
  cat >"$call/in"
  touch "$call/out"
  # Where both streams go to one place, they keep their order.
  if [[ /dev/fd/1 -ef /dev/fd/2 ]]; then ln "$call/out" "$call/err"; else touch "$call/err"; fi
  echo "$1 $call" >&3
  read -r code <&4
  [[ $call/err -ef $call/out ]] || cat "$call/err" >&2
  cat "$call/out" || true
  return "$code"
}

hivetune() { call_java hivetune "$@"; }
./hivetune() { hivetune "$@"; }
mvn() { call_java mvn "$@"; }
