# Tab completion for gmkit in bash.
_gmkit() {
    local line=${COMP_LINE:0:COMP_POINT} value program
    line=${line:-${COMP_WORDS[*]:0:COMP_CWORD+1}}
    line=${line#"${line%%[![:space:]]*}"}
    # An alias may hold flags, such as --campaign.
    program=${line%%[[:space:]]*}
    if value=$(alias -- "$program" 2>/dev/null); then
        eval "value=${value#*=}"
        line=$value${line#"$program"}
        program=${line%%[[:space:]]*}
    fi
    [[ $program == "~/"* ]] && program=$HOME/${program#"~/"}
    # Bash replaces only what follows the last = or :, so that much is cut from each value.
    local word=${line//\\ /_}
    word=${word##*[[:space:]]}
    local kept=${word%"${word##*[=:]}"} quoted=
    [[ ${line%"$2"} == *[\"\'] ]] && quoted=yes
    COMPREPLY=()
    while IFS=$'\t' read -r value _; do
        [[ -n $value ]] || continue
        [[ $value == *= ]] && compopt -o nospace 2>/dev/null
        value=${value#"$kept"}
        # A GM's own words may hold anything that the shell would act on.
        if [[ ! $quoted && $value == *[^[:alnum:],.=:_-]* ]]; then
            printf -v value %q "$value"
        fi
        COMPREPLY+=("$value")
    done < <(GMKIT_LINE=$line _GMKIT_COMPLETE=line_complete "$program" 2>/dev/null </dev/null)
}
complete -o default -F _gmkit gmkit
# Aliases that are already defined get it too.
for _gmkit_alias in $(compgen -a); do
    case $(alias -- "$_gmkit_alias") in
        *[\'/]gmkit[\'\ ]*) complete -o default -F _gmkit "$_gmkit_alias" ;;
    esac
done
unset _gmkit_alias
