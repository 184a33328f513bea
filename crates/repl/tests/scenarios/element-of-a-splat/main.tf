resource "terraform_data" "zone" {
  count = 3
  input = "zone-${count.index}"
}

resource "terraform_data" "record" {
  count = element(terraform_data.zone[*].output, 1) != null ? 1 : 0
}
