_gmkit_completion() {
    local IFS=$'\n'
    local response

    response=$(env COMP_WORDS="${COMP_WORDS[*]}" COMP_CWORD=$COMP_CWORD _GMKIT_COMPLETE=bash_complete $1)

    for completion in $response; do
        IFS=',' read type value <<< "$completion"

        if [[ $type == 'dir' ]]; then
            COMPREPLY=()
            compopt -o dirnames
        elif [[ $type == 'file' ]]; then
            COMPREPLY=()
            compopt -o default
        elif [[ $type == 'plain' ]]; then
            COMPREPLY+=($value)
        fi
    done

    return 0
}

_gmkit_completion_setup() {
    complete -o nosort -F _gmkit_completion gmkit
}

_gmkit_completion_setup;

# Aliases of gmkit that are already defined complete too, with any flags that they hold.
_gmkit_alias_completion() {
    local -a words
    eval "words=(${BASH_ALIASES[$1]})"
    local COMP_CWORD=$((COMP_CWORD + ${#words[@]} - 1))
    local COMP_WORDS=("${words[@]@Q}" "${COMP_WORDS[@]:1}")
    _gmkit_completion "${words[0]}"
}

for _gmkit_alias in "${!BASH_ALIASES[@]}"; do
    if [[ ${BASH_ALIASES[$_gmkit_alias]} =~ ^([^ ]*/)?gmkit( [^|\;\&\<\>]*)?$ ]]; then
        complete -o nosort -F _gmkit_alias_completion "$_gmkit_alias"
    fi
done
unset _gmkit_alias
