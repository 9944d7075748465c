# Tab completion for gmkit in fish.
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
