"""Each shell's completion script. They only ask gmkit, so they know every command it has."""

from typing import NamedTuple


class Script(NamedTuple):
    file: str
    text: str


_BASH = r"""# Tab completion for gmkit in bash.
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
"""

_ZSH = r"""#compdef gmkit
# Tab completion for gmkit in zsh.
_gmkit() {
    local entry value
    local -a whole open
    for entry in ${(f)"$(GMKIT_LINE="${words[1,CURRENT-1]} $IPREFIX$PREFIX" \
        _GMKIT_COMPLETE=line_complete ${~words[1]} 2>/dev/null </dev/null)"}; do
        value=${entry%%$'\t'*}
        if [[ $value == *= ]]; then
            open+=("$value")
        elif [[ $entry == *$'\t'* ]]; then
            whole+=("${value//:/\\:}:${entry#*$'\t'}")
        else
            whole+=("${value//:/\\:}")
        fi
    done
    (( $#whole + $#open )) || { _files; return }
    compadd -S '' -M 'm:{[:upper:]}={[:lower:]}' -a open
    _describe -V gmkit whole -M 'm:{[:lower:][:upper:]}={[:upper:][:lower:]}' || (( $#open ))
}
if [[ $zsh_eval_context[-1] == loadautofunc ]]; then
    _gmkit "$@"
else
    compdef _gmkit gmkit
fi
"""

_FISH = r"""# Tab completion for gmkit in fish.
function __gmkit_complete
    set -l program (commandline -opc)[1]
    set -l line (commandline -pc | string collect)
    set -l found (env GMKIT_LINE="$line" _GMKIT_COMPLETE=line_complete \
        $program 2>/dev/null </dev/null | string match -rv '^$')
    if set -q found[1]
        printf '%s\n' $found
    else
        __fish_complete_path (commandline -ct)
    end
end
complete -c gmkit -f -k -a '(__gmkit_complete)'
"""

SCRIPTS = {
    "bash": Script("gmkit.bash", _BASH),
    "zsh": Script("_gmkit", _ZSH),
    "fish": Script("gmkit.fish", _FISH),
}
