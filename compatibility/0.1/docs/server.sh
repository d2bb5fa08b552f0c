export MORTISE_SERVER_TOKEN=$(openssl rand -hex 24)
mortise serve --port 4747 &
api() { curl -sN -H "Authorization: Bearer $MORTISE_SERVER_TOKEN" -H "Content-Type: application/json" "http://127.0.0.1:4747$@"; }
id=$(api /sessions -X POST | jq -r .id)
api /sessions/$id/prompts -d '{"text": "What does this project do?"}'
api /sessions/$id/events
