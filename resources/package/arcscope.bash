# Options, commands and kinds of report come from the program's own help.
_arcscope() {
    local current=${COMP_WORDS[COMP_CWORD]} command=() words=
    case ${COMP_WORDS[1]} in export | report | run | instrument) [ "$COMP_CWORD" = 1 ] || command=("${COMP_WORDS[1]}") ;; esac
    if [[ $current = -* ]]; then
        words=$("$1" "${command[@]}" --help | grep -E '^ +-' | grep -oE -- '--[a-z-]+')
    elif [ "$COMP_CWORD" = 1 ] || [ "$COMP_CWORD ${command[*]}" = "2 report" ]; then
        words=$("$1" "${command[@]}" --help | sed -nE '/^(Subcommands|Commands|Kinds):/,/^$/s/^  ([a-z-]+).*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _arcscope arcscope
