class Word { String text; int count }
def words = 'the quick brown fox jumps over the lazy dog and the cat'.split().countBy { it }
words.collect { text, count -> new Word(text: text, count: count) }.sort { -it.count }.take(3).each {
    println "${it.text.capitalize()} ${it.count}"
}
println((1..4).collect { new GroovyShell().evaluate("$it ** 20 + 0.5") })
