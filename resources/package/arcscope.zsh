#compdef arcscope
if (( CURRENT == 2 )) && [[ $PREFIX != -* ]]; then
    _alternative 'commands:command:(export report run instrument)' 'files:input:_files'
elif [[ $PREFIX = -* ]]; then
    compadd -- $($words[1] ${(M)words[2]:#(export|report|run|instrument)} --help | grep -oE -- '--[a-z-]+')
else
    _files
fi
