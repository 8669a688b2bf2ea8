import math


def partition_count(n, k):
    total = 0
    for i in range(k + 1):
        total += (-1) ** (k - i) * math.comb(k, i) * i**n
    return total // math.factorial(k)
