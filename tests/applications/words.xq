<words>{
  for $word in tokenize("the quick brown fox jumps over the lazy dog and the cat", "\s+")
  group by $length := string-length($word)
  order by $length
  return <group length="{$length}" share="{format-number(count($word) div 12, '0.0%')}">{distinct-values($word)}</group>
}</words>
