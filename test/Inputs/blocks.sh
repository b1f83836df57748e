# blocks.sh DOCS PAGE LANGUAGE
sed -n "/^\`\`\`$3\$/,/^\`\`\`\$/{/^\`\`\`/!p}" "$1/$2.md"
