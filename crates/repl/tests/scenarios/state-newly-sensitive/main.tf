resource "terraform_data" "a" {
  input = sensitive("a")
}
resource "terraform_data" "b" {
  lifecycle {
    replace_triggered_by = [terraform_data.a]
  }
}
output "o" {
  value = [issensitive(terraform_data.a.input), issensitive(terraform_data.a.output), terraform_data.a.id, terraform_data.b.id]
}
output "p" {
  value = terraform_data.a.output
}
