resource "terraform_data" "a" {
  input = 2
}
resource "terraform_data" "b" {
  lifecycle {
    replace_triggered_by = [terraform_data.a]
  }
}
resource "terraform_data" "c" {
  lifecycle {
    replace_triggered_by = [terraform_data.a.id]
  }
}
resource "terraform_data" "d" {
  lifecycle {
    replace_triggered_by = [terraform_data.a.output]
  }
}
resource "terraform_data" "e" {
  lifecycle {
    replace_triggered_by = [terraform_data.a.input]
  }
}
output "o" {
  value = [terraform_data.b.id, terraform_data.c.id, terraform_data.d.id, terraform_data.e.id]
}
