# Tab completion for gmkit in bash.
_gmkit() {
    local line=${COMP_LINE:0:COMP_POINT} value
    # Bash replaces only what follows the last = or :, so that much is cut from each value.
    local word=${line##*[[:space:]]}
    local kept=${word%"${word##*[=:]}"}
    COMPREPLY=()
    while IFS=$'\t' read -r value _; do
        [[ -n $value ]] || continue
        [[ $value == *= ]] && compopt -o nospace 2>/dev/null
        value=${value#"$kept"}
        # A GM's own words may hold anything that the shell would act on.
        if [[ $2 == "${word##*[=:]}" && $value == *[^[:alnum:],.=:_-]* ]]; then
            printf -v value %q "$value"
        fi
        COMPREPLY+=("$value")
    done < <(GMKIT_LINE=${line:-${COMP_WORDS[*]:0:COMP_CWORD+1}} _GMKIT_COMPLETE=line_complete \
        "${1:-gmkit}" 2>/dev/null </dev/null)
}
complete -o default -F _gmkit gmkit
