"""Ways to type a number, shared by the tests of the package and of the pages."""

THREE_EIGHTHS = [
    *[
        "3/8",
        "0.375",
        ".375",
        "0,375",
        " 0. 375 ",
        "6 / 16",
        "０．３７５",
        "３／８",
        "⅜",
    ],
    *["+0.3754", "37.5%", "3.75e-1", "0。375", "\u00a00.375\u3000", "1,5/4", "0.375."],
    *["37.5 per cent", "37 1/2 %", "3 out of 8", "3/8 of the balls", "p_1 = 3/8"],
    *["≈ 0.375", "about 0.375", "P(red) = 3/8 ≈ 0.375", "Answer: 3/8", "0.375 000 0"],
    *["3000/8,000.0", "3,000,000/8,000,000", "0.3750..."],
    *["８分の３", "３・８", "0・375", "約０．３７５です。", "答え：37.5パーセント"],
]
UNREADABLE = [
    *["three", "3/0", "0.3.75", "3/8/1", "nan", "1e999", "3²", "-", ".", "=", "0.3 75"],
    *["p != 3/8", "p > 3/8", "1 - p = 3/8", "-p = 3/8", "0.375 0.5", "3 8", "٣/٨"],
    *["<img src=x onerror=alert(1)>", "__import__('os')", "1" * 5000],
]

# For each exercise, the name of a reply and the answers that must get it.
REPLIES = {
    "first-try": {
        "right": THREE_EIGHTHS,
        "otherwise": ["−0.375", "-3/8", "－.375", "0", "375", "1 3/8", "0.36"],
        "unreadable": UNREADABLE,
        "close": ["0.37", "0.38"],
        "several": ["3/8 = 0.5", "5/8 = 0.375"],
        "unit": ["0.375 bits", "3/8 squared", "0.375 million"],
    },
    "entropy-by-halving": {
        "right": ["1.75 bits", "1.75bit", "1 3/4", "1¾", "1 and 3/4", "7/4 = 1.75"]
        + ["H = 1.75", "H(4, 2, 1, 1) = 7/4 bits = 1.75 Bits", "Ｈ＝１．７５", "1,75"]
        + ["１．７５ビット", "4分の7 ビット"],
        "unit": ["1.75 nats", "H in nats = 1.75", "175%", "1.75 bytes", "1.75ナット"],
        "comma": ["1,750"],
    },
    "entropy-fewest-classes": {
        "right": ["11", "11.", "K = 11", "11 classes", "１１個"],
        "comma": ["11,000"],
        "otherwise": ["11 000", "11,000.0", "11.2"],
    },
    "gini-multiplier-five": {"right": ["λ = 3/5", "lambda=0.6"], "mistake-0": ["−0,6"]},
    "partial-derivative": {"right": ["∂f/∂p₂ = 3/8"], "unreadable": ["abc"]},
    "lazy-rule": {"right": ["0.441 860 465", "0.441 86", "44.2 %"]},
    "nats-to-bits": {"right": ["1.731", "1.732"], "close": ["1.73", "1.733"]},
    "rent-of-a-branch": {"right": ["α = 0.016"], "otherwise": ["0.012", "0.02"]},
}
