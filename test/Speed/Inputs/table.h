#define R4(X) X, X + 1, X * 3, X ^ 5
#define R16(X) R4(X), R4(X + 7), R4(X + 11), R4(X + 13)
#define R64(X) R16(X), R16(X + 1), R16(X + 2), R16(X + 3)
#define R256(X) R64(X), R64(X + 4), R64(X + 8), R64(X + 12)
#define R1K(X) R256(X), R256(X + 100), R256(X + 200), R256(X + 300)
#define R4K(X) R1K(X), R1K(X + 1000), R1K(X + 2000), R1K(X + 3000)
#define R16K(X) R4K(X), R4K(X + 5000), R4K(X + 10000), R4K(X + 15000)
