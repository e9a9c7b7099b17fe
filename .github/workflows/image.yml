# Publishes the server's image when a tag such as v0.2.0 is pushed. See docs/hosting.md.
name: Publish the image

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+*"]

permissions:
  contents: read

jobs:
  publish:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - name: Try the image
        run: |
          docker compose up --build --wait --wait-timeout 180
          scoresheet() { docker compose exec -T scoresheet scoresheet "$@"; }
          test "v$(scoresheet --version)" = "$GITHUB_REF_NAME"
          curl --fail --silent --show-error --output /dev/null http://127.0.0.1:7776/
          scoresheet pdf -o /tmp/blank.pdf
          scoresheet backup games.backup
          scoresheet restore games.backup
          docker compose stop
          test "$(docker compose ps --all --format '{{.ExitCode}}')" = 0
      - name: Show its log
        if: failure()
        run: docker compose logs
      - uses: docker/setup-qemu-action@v4
      - uses: docker/setup-buildx-action@v4
      - uses: docker/login-action@v4
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ secrets.GITHUB_TOKEN }}
      - id: names
        uses: docker/metadata-action@v6
        with:
          images: ghcr.io/${{ github.repository }}
          tags: |
            type=semver,pattern={{version}}
            type=semver,pattern={{major}}.{{minor}}
      - uses: docker/build-push-action@v7
        with:
          context: .
          platforms: linux/amd64,linux/arm64
          push: true
          tags: ${{ steps.names.outputs.tags }}
          labels: ${{ steps.names.outputs.labels }}
