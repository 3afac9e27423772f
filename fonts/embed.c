/* Build tool: writes a font file as a C array. */
#include <stdio.h>

int main(int argc, char **argv) {
    FILE *font = argc == 3 ? fopen(argv[1], "rb") : NULL,
         *source = font ? fopen(argv[2], "w") : NULL;
    if (!source) {
        perror("embed FONT SOURCE");
        return 1;
    }
    long size = 0;
    fputs("const unsigned char font_bytes[] = {", source);
    for (int byte; (byte = fgetc(font)) != EOF; size++)
        fprintf(source, size % 32 ? "%d," : "\n%d,", byte);
    fprintf(source, "};\nconst int font_size = %ld;\n", size);
    return fclose(font) != 0 || fclose(source) != 0;
}
