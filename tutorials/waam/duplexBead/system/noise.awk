# Seeded normal noise. It has its own generator, because each awk has another rand().
BEGIN { state = 20220930 }

function uniform() {
    state = (state * 16807) % 2147483647
    return state / 2147483647
}

function normal(    size) {
    size = sqrt(-2 * log(uniform()))
    return size * cos(6.283185307 * uniform())
}
