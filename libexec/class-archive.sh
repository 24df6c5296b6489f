# Keeps an AppCDS archive of the classes that `explain` and the recorder load, which about halves
# their start-up. Everything works without it.
# shellcheck shell=bash disable=SC2154 # the launcher's variables

# Java refuses an archive whose jars have moved or changed. So it has the classpath file's time, and
# a note of the folder that it was made in.
class_archive_is_current() {
  local made_in
  class_archive=$target/classes-$java_version.jsa
  [[ -s $class_archive && -r $class_archive.home ]] &&
    [[ ! $target/classpath -nt $class_archive && ! $target/classpath -ot $class_archive ]] &&
    IFS= read -r made_in <"$class_archive.home" && [[ $made_in == "$home" ]]
}

# Diagnoses a tiny failure both ways, and prints the classes that this loads.
learn_classes() (
  work=$(mktemp -d) || exit
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
  unset -v "${!FAULTLINE_@}"
  plain=(env "FAULTLINE_JAVA_HOME=$java_home" FAULTLINE_NO_BUILD=1 FAULTLINE_CONFIG=/dev/null)
  printf '%s\n' '##[group]Run make' '##[endgroup]' 'FAILED: a.o' "a.c:1:1: error: unknown type 'x'" \
    '--- FAIL: TestA (0.1s)' 'it failed' 'make: *** [all] Error 1' '##[error]Process failed.' >log
  # The recorder works in the build's folder, so both lists land here.
  "${plain[@]}" FAULTLINE_JAVA_OPTIONS=-XX:DumpLoadedClassList=explain.list \
    "$home/bin/faultline" explain --json log >/dev/null || exit
  "${plain[@]}" FAULTLINE_JAVA_OPTIONS=-XX:DumpLoadedClassList=record.list \
    "$home/bin/faultline" run --spool spool --report report -- sh -c 'cat log; sleep 1; exit 1' \
    &>/dev/null
  # Each list numbers its classes from 0, and the numbers matter only to custom class loaders.
  sed -e '/ source: /d' -e 's/ id: [0-9]*$//' ./*.list | awk '!seen[$0]++'
)

make_class_archive() (
  exec 9<"$target/classpath"
  flock -w 60 9 || exit
  ! class_archive_is_current || exit 0
  work=$(mktemp -d "$target/archive.XXXXXX") || exit
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
  umask 022
  unset -v JAVA_TOOL_OPTIONS _JAVA_OPTIONS JDK_JAVA_OPTIONS
  rm -f "$class_archive"
  # The host package comes with the list.
  cp "$target/classes.list" . || learn_classes >classes.list
  use_unicode_names
  read_classpath host
  "$java_home/bin/java" -Xshare:dump -Xmx256m -XX:SharedClassListFile=classes.list \
    -XX:SharedArchiveFile=archive -cp "$classpath" && touch -r "$target/classpath" archive &&
    printf '%s\n' "$home" >"$class_archive.home" && mv -f archive "$class_archive"
) </dev/null &>/dev/null

# After a build the user is waiting anyway. Otherwise the archive is for the next command.
ensure_class_archive() {
  local attempt=$target/archive-tried-$java_version
  [[ -z ${FAULTLINE_NO_BUILD-} && -w $target ]] && ! class_archive_is_current || return 0
  if [[ -n $just_built ]]; then
    make_class_archive
  elif [[ ! $attempt -nt $target/classpath ]]; then
    : >"$attempt"
    read -r _ < <(
      exec </dev/null &>/dev/null
      # Holding the caller's pipes and locks open would hold the caller up.
      for fd in /proc/self/fd/*; do
        fd=${fd##*/}
        ((fd <= 2)) || exec {fd}>&-
      done
      { make_class_archive && rm -f "$attempt"; } &
    )
  fi
}
