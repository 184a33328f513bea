variable "key" {
  type    = string
  default = null
}

resource "terraform_data" "grant" {
  count = var.key != null ? 1 : 0
}
